/**
 * A chat template for ChatML models whose own has no tools, such as SmolLM2. Calls are in the hermes format.
 * Pass it as `chatTemplate` to {@link checkpoint}.
 */
export const CHATML_TOOLS_TEMPLATE: string = String.raw`
{%- set has_system = messages and messages[0].role == 'system' %}
{%- if tools or has_system %}
  {{- '<|im_start|>system\n' + (messages[0].content if has_system else 'You are a helpful assistant.') }}
  {%- if tools %}
    {{- '\n\nYou have access to the following tools:\n<tools>' }}
    {%- for tool in tools %}
      {{- '\n' + tool | tojson }}
    {%- endfor %}
    {{- '\n</tools>\n\nTo call a tool, write:\n<tool_call>\n{"name": <tool name>, "arguments": <arguments object>}\n</tool_call>' }}
  {%- endif %}
  {{- '<|im_end|>\n' }}
{%- endif %}
{%- for message in messages[1 if has_system else 0:] %}
  {%- if message.role == 'tool' %}
    {%- if loop.first or loop.previtem.role != 'tool' %}
      {{- '<|im_start|>user' }}
    {%- endif %}
    {{- '\n<tool_response>\n' + message.content + '\n</tool_response>' }}
    {%- if loop.last or loop.nextitem.role != 'tool' %}
      {{- '<|im_end|>\n' }}
    {%- endif %}
  {%- else %}
    {{- '<|im_start|>' + message.role + '\n' + (message.content or '') }}
    {%- for call in message.tool_calls or [] %}
      {%- if message.content or not loop.first %}
        {{- '\n' }}
      {%- endif %}
      {{- '<tool_call>\n{"name": ' + call.function.name | tojson + ', "arguments": ' }}
      {{- call.function.arguments if call.function.arguments is string else call.function.arguments | tojson }}
      {{- '}\n</tool_call>' }}
    {%- endfor %}
    {{- '<|im_end|>\n' }}
  {%- endif %}
{%- endfor %}
{%- if add_generation_prompt %}
  {{- '<|im_start|>assistant\n' }}
{%- endif %}
`;
