// What both pages need: finding and making elements, and asking the server.

export const $ = (id) => document.getElementById(id);

export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// The server answered, and said no. Any other failure leaves it unknown whether the request arrived.
export class Refused extends Error {}

export async function ask(url, body) {
  const sending = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, { ...sending, signal: AbortSignal.timeout(45000) });
  if (response.ok) return response.json();
  if (response.status >= 500) throw new Error(response.statusText);
  throw Object.assign(new Refused(await response.text()), { status: response.status });
}
