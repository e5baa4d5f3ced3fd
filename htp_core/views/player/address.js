// The address holds the step: in the app's query, or after the # of an exported file.

const parameters = (where) => new URLSearchParams(location[where].slice(1));

export function readAddress(where) {
  const found = parameters(where);
  return { step: Number.parseInt(found.get("step"), 10), clock: found.get("clock") };
}

export function writeAddress(where, values) {
  const url = new URL(location.href);
  const found = parameters(where);
  for (const [name, value] of Object.entries(values)) {
    if (value === null) found.delete(name);
    else found.set(name, value);
  }
  url[where] = found.toString();
  // A notebook's frame has no address to write to.
  if (url.protocol !== "about:") history.replaceState(history.state, "", url);
}
