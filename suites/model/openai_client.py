"""Plays one scenario of openai-python.test.ts with the official client, and prints what came back."""

import json
import sys

import openai
import pydantic

question = json.load(sys.stdin)
# Strict validation holds every reply to the client's own types.
client = openai.OpenAI(
    base_url=question["url"], api_key=question["key"], max_retries=0, _strict_response_validation=True
)
model = client.models.list().data[0].id


def function(name, description, **properties):
    parameters = {"type": "object", "properties": properties, "required": list(properties)}
    return {"name": name, "description": description, "parameters": parameters}


TEXT = {"type": "string"}
UNIT = {"type": "string", "enum": ["celsius", "fahrenheit"]}
FUNCTIONS = [
    function("get_weather", "Get the current weather in a location.", location=TEXT, unit=UNIT),
    function("get_time", "Get the current time in a time zone.", timezone=TEXT),
]
CHAT_TOOLS = [{"type": "function", "function": entry} for entry in FUNCTIONS]
RESPONSE_TOOLS = [{"type": "function", **entry} for entry in FUNCTIONS]
BOTH = "What's the weather in Paris in celsius, and what time is it there?"
WEATHER = "What's the weather in Oslo in celsius?"
CAPITAL = "Name the capital of France."
FORECAST = '{"celsius": 17}'


def asking(text):
    return {"model": model, "messages": [{"role": "user", "content": text}], "temperature": 0}


def result_of(completion):
    [choice] = completion.choices
    calls = [[call.function.name, json.loads(call.function.arguments)] for call in choice.message.tool_calls or []]
    return {"content": choice.message.content or None, "calls": calls, "finish": choice.finish_reason}


def whole(**settings):
    return result_of(client.chat.completions.create(**asking(BOTH), tools=CHAT_TOOLS, **settings))


def streamed(**settings):
    with client.chat.completions.stream(**asking(BOTH), tools=CHAT_TOOLS, **settings) as stream:
        return result_of(stream.get_final_completion())


def chat_loop():
    request = {**asking(WEATHER), "tools": CHAT_TOOLS}
    message = client.chat.completions.create(**request).choices[0].message
    results = [{"role": "tool", "tool_call_id": call.id, "content": FORECAST} for call in message.tool_calls]
    request["messages"] += [message, *results]
    return client.chat.completions.create(**request).choices[0].message.content


def responses_loop(create=client.responses.create):
    items = [{"role": "user", "content": WEATHER}]
    request = {"model": model, "input": items, "tools": RESPONSE_TOOLS, "temperature": 0}
    output = create(**request).output
    calls = [item for item in output if item.type == "function_call"]
    items += output + [{"type": "function_call_output", "call_id": call.call_id, "output": FORECAST} for call in calls]
    return create(**request).output_text


def responses_stream_loop():
    def create(**request):
        with client.responses.stream(**request) as stream:
            return stream.get_final_response()

    return responses_loop(create)


def parsed():
    class Capital(pydantic.BaseModel):
        city: str

    completion = client.chat.completions.parse(**asking(CAPITAL), response_format=Capital)
    response = client.responses.parse(model=model, input=CAPITAL, temperature=0, text_format=Capital)
    return [completion.choices[0].message.parsed.model_dump(), response.output_parsed.model_dump()]


def sampled():
    settings = {"temperature": 0.8, "seed": 7, "n": 2, "max_tokens": 6, "logprobs": True, "top_logprobs": 2}
    completion = client.chat.completions.create(**{**asking(CAPITAL), **settings})
    return [
        {"content": choice.message.content, "tokens": [entry.token for entry in choice.logprobs.content]}
        for choice in completion.choices
    ]


def refusals():
    def refusal(sender, **settings):
        try:
            sender.chat.completions.create(**{**asking("Hello"), **settings})
        except openai.APIStatusError as error:
            return [type(error).__name__, error.param]

    return [
        refusal(client.with_options(api_key="wrong")),
        refusal(client, model="other"),
        refusal(client, extra_body={"guided_json": {}}),
        refusal(client, max_tokens=1.5),
    ]


json.dump(globals()[question["scenario"]](**question["settings"]), sys.stdout)
