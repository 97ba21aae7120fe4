/** Collects the messages of an event stream as they arrive. */
export function readStream(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  const stream = {
    response,
    ended: false,
    messages: () => text.split('\n\n').slice(0, -1),
    batches: () =>
      stream
        .messages()
        .filter((message) => message.startsWith('data: '))
        .map((message) => JSON.parse(message.slice('data: '.length)).invalidate),
    close: () => reader.cancel(),
  };
  void (async () => {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) text += chunk.value;
    stream.ended = true;
  })();
  return stream;
}
