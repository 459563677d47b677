/** As a Markdown code block that nothing in the text can close, so that all of it is read as a quotation. */
export function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...Array.from(text.matchAll(/`+/g), ([run]) => run.length)) + 1);
  return `${fence}text\n${text.trim().toWellFormed()}\n${fence}`;
}
