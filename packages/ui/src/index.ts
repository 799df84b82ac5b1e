export type { ReadInput } from './conversation.ts';
export type { Talking } from './conversations.ts';
export type { OpenPage } from './listen.ts';
export { createPage, openTrace, type Page, type PageOptions } from './page.ts';
