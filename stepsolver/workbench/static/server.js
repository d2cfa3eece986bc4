// Asking the server. A job answers in lines of JSON, and is killed when its request is dropped.

export const UNREACHABLE = "The server does not answer. Start `stepsolver serve` again; your work is kept.";

export const send = (address, method, body, signal) =>
  fetch(address, { method, body, signal, headers: { "Content-Type": "application/json" } });

/** Resolves to {result} or {error}. */
export async function ask(job, request = {}, { signal, onProgress } = {}) {
  try {
    const response = await send(`jobs/${job}`, "POST", JSON.stringify(request), signal);
    if (!response.ok) return { error: { message: await response.text() } };
    let last;
    for await (const message of messages(response.body)) {
      if (message.progress && !signal?.aborted) onProgress?.(message.progress);
      else last = message;
    }
    return last ?? { error: { message: UNREACHABLE } };
  } catch {
    return { error: { message: UNREACHABLE } };
  }
}

async function* messages(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Runs one job at a time: a new one cancels the last. */
export class Lane {
  /** Resolves to {result} or {error}, or to {} if it was cancelled. */
  async ask(job, request, onProgress) {
    this.cancel();
    const { signal } = (this.controller = new AbortController());
    const answer = await ask(job, request, { signal, onProgress });
    return signal.aborted ? {} : answer;
  }

  cancel() {
    this.controller?.abort();
  }
}
