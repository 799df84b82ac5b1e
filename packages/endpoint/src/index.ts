export { type ChatEndpointOptions, chatEndpoint } from './chat-endpoint.ts';
