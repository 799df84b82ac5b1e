import type { ToolDefinition } from '@tenon/core';

/** Name, description, and the names of the parameters, all of them required strings. */
const TOOLS = [
  ['get_weather', 'Gives the weather forecast for a city.', 'city'],
  ['send_email', 'Sends an email to a recipient.', 'to subject body'],
  ['search_inbox', 'Searches received email messages.', 'query'],
  ['create_event', 'Adds a meeting to the calendar.', 'title start'],
  ['cancel_event', 'Cancels a meeting in the calendar.', 'event_id'],
  ['read_file', 'Reads a text file from disk.', 'path'],
  ['write_file', 'Writes text to a file on disk.', 'path content'],
  ['delete_file', 'Deletes a file from disk.', 'path'],
  ['listOpenIssues', 'Shows what is unresolved in a GitHub repository.', 'repository'],
  ['merge_pull_request', 'Merges a pull request.', 'number'],
  ['refund_order', 'Refunds an order to the customer.', 'order_id'],
  ['track_parcel', 'Gives the delivery status of a shipment.', 'tracking_number'],
  ['convert_currency', 'Converts an amount between currencies.', 'amount from to'],
  ['get_stock_price', 'Gives the current share price of a company.', 'ticker'],
  ['translate_text', 'Translates text into a language.', 'text language'],
  ['book_flight', 'Books a flight between airports.', 'origin destination date'],
  ['reserve_table', 'Reserves a table at a restaurant.', 'restaurant time'],
  ['play_song', 'Plays a song on the speakers.', 'title'],
  ['set_thermostat', 'Sets the target temperature of the heating.', 'degrees'],
  ['switch_lights', 'Turns the lights of a room on or off.', 'room state'],
  ['run_sql', 'Runs a query on the sales database.', 'sql'],
  ['restart_service', 'Restarts a service on a server.', 'service'],
  ['find_recipe', 'Finds a cooking recipe by its ingredients.', 'ingredients'],
  ['set_alarm', 'Sets an alarm clock.', 'time'],
  ['kuaidi', '查询快递的物流信息', 'id'],
] as const;

/** An assistant's tools: more than are offered whole. */
export const OFFICE_TOOLS: ToolDefinition[] = TOOLS.map(([name, description, keys]) => ({
  name,
  description,
  parameters: {
    type: 'object',
    properties: Object.fromEntries(keys.split(' ').map((key) => [key, { type: 'string' }])),
    required: keys.split(' '),
  },
}));

/** Requests that avoid the words of the tool that serves them. A model wrote and labelled them. */
export const PARAPHRASES = [
  ['Will I need an umbrella in Bergen tomorrow?', 'get_weather'],
  ['Drop Maria a note saying that I am late', 'send_email'],
  ['Schedule an appointment with the dentist for Monday', 'create_event'],
  ['Erase old.log', 'delete_file'],
  ['Give the buyer their money back for purchase 7', 'refund_order'],
  ['Has my package arrived yet?', 'track_parcel'],
  ['How many yen do I get for 50 euros?', 'convert_currency'],
  ['How is Nvidia doing on the Nasdaq?', 'get_stock_price'],
  ['How do you say good morning in French?', 'translate_text'],
  ['Get me a plane ticket to Rome', 'book_flight'],
  ['We want to dine out tonight, four people', 'reserve_table'],
  ['Put on some jazz music', 'play_song'],
  ['It is freezing in here, make it warmer', 'set_thermostat'],
  ['It is too dark in the kitchen', 'switch_lights'],
  ['Reboot nginx', 'restart_service'],
  ['What can I bake with eggs and flour?', 'find_recipe'],
  ['Wake me at seven', 'set_alarm'],
] as const;
