// Getting each change to the server once, in order, however bad the network is.

import { $ } from "./dom.js";
import { answerOf, refusal } from "./requests.js";

const PATIENCE = { form: 5000, upload: 120000 };
const PAUSE = 500;
let queue = Promise.resolve();

// crypto.randomUUID is missing on plain HTTP.
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Resolves once all that was posted so far has its answer.
export const sent = () => queue;

export function post(address, body) {
  const answer = queue.then(() => deliver(address, body));
  queue = answer.catch(() => {});
  return answer;
}

// Only an answer says whether a change was made, so this never gives up. The same key goes with every try, and
// with no other change, so the server applies it once.
async function deliver(address, body) {
  const headers = { "Idempotency-Key": randomKey() };
  const patience = body instanceof FormData ? PATIENCE.upload : PATIENCE.form;
  const late = setTimeout(() => ($("#sending").hidden = false), 1000);
  try {
    for (;;) {
      const attempt = new AbortController(), timer = setTimeout(() => attempt.abort(), patience);
      try {
        return await answerOf(await fetch(address, { method: "POST", body, headers, signal: attempt.signal }));
      } catch (error) {
        if (error.refused) throw error;
      } finally {
        clearTimeout(timer);
      }
      await checkFiles(body);
      await new Promise((resume) => setTimeout(resume, PAUSE));
    }
  } finally {
    clearTimeout(late);
    $("#sending").hidden = true;
  }
}

// A browser will not send a file that was saved again after it was chosen, and reports that as a network failure.
async function checkFiles(body) {
  for (const file of body.values()) {
    if (!(file instanceof File)) continue;
    await file.slice(0, 1).arrayBuffer().catch(() => {
      throw refusal(`${file.name} has changed since you chose it. Choose it again.`, "file");
    });
  }
}
