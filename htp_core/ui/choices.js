/**
 * Writes a form's choices into the address, with no new entry in the history. A choice with no values is taken out.
 * @param {{ data: { page: string, choices: Record<string, string[]> } }} component
 */
export default function ({ data }) {
  const url = new URL(location.href);
  if (!url.pathname.endsWith(`/${data.page}`)) return;
  for (const [name, values] of Object.entries(data.choices)) {
    url.searchParams.delete(name);
    for (const value of values) url.searchParams.append(name, value);
  }
  history.replaceState(history.state, "", url);
}
