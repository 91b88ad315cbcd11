// Reading the server's answers.

export const refusal = (message, needs) => Object.assign(new Error(message), { refused: true, needs });

export async function answerOf(response) {
  const json = response.headers.get("content-type")?.includes("json");
  const answer = json ? await response.json() : await response.text();
  if (response.ok) return answer;
  throw refusal(answer.error ?? answer, answer.needs);
}

const newest = new WeakMap();

// An answer is dropped if a newer question has been asked.
export async function latestOnly(form, request) {
  newest.set(form, request);
  const answer = await request.then(answerOf).catch((error) => ({
    failure: error.refused ? error.message : "The table cannot be reached.",
    refused: error.refused,
  }));
  return newest.get(form) === request ? answer : null;
}

export const forget = (form) => newest.delete(form);
