/** A fenced block, which is a command only if it is tagged `!`; an inline command; or the skill's folder. */
const PARTS = /^[ \t]*(`{3,}|~{3,})([^\n`]*)\n([\s\S]*?)^[ \t]*\1[ \t]*$|(?<!\S)!`([^`\n]+)`|\$\{(?:CLAUDE_)?SKILL_DIR\}/gm
const SKILL_DIR = /\$\{(?:CLAUDE_)?SKILL_DIR\}/g

function commandOf([, , tag, block, inline]: RegExpMatchArray): string | undefined {
  return tag?.trim() === '!' ? block?.trim() : inline
}

/** Whether a skill's text has anything to run. */
export function hasCommands(content: string): boolean {
  return [...content.matchAll(PARTS)].some(commandOf)
}

/**
 * Puts the output of each command in its place, running them in order. It makes one pass, so output is never taken for a
 * command. In a command the folder is left for the shell to expand, so that its name is never taken for code.
 */
export async function expand(content: string, dir: string, run: (command: string) => Promise<string>): Promise<string> {
  const outputs: string[] = []
  for (const part of content.matchAll(PARTS)) {
    const command = commandOf(part)
    outputs.push(command ? await run(command) : part[0].replace(SKILL_DIR, () => dir))
  }
  return content.replace(PARTS, () => outputs.shift() ?? '')
}
