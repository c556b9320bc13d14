import type { ToolSchema } from '../llm.ts'

interface NamedText {
  name: string
  text: string
  literal?: boolean
}

export interface Assembly {
  sections: NamedText[]
  contexts: NamedText[]
  tools: ToolSchema[]
  variables: Record<string, string | undefined>
}

function render(parts: NamedText[], variables: Assembly['variables']): NamedText[] {
  const fill = ({ name, text }: NamedText) =>
    text.replace(/\{\{([a-z][a-z0-9_]*)\}\}/g, (_, variable: string) => {
      const value = Object.hasOwn(variables, variable) ? variables[variable] : undefined
      if (value !== undefined) return value
      throw new Error(
        `the prompt text "${name}" uses {{${variable}}}, which has no value (known: ${Object.keys(variables).join(', ')})`,
      )
    })
  return parts.map((part) => ({ name: part.name, text: part.literal ? part.text : fill(part) })).filter(({ text }) => text)
}

/** The system prompt of an assembly. */
export function renderPrompt({ sections, variables }: Assembly): string {
  return render(sections, variables)
    .map(({ text }) => text)
    .join('\n\n')
}

/** The contexts of an assembly that have something to say. */
export function renderContexts({ contexts, variables }: Assembly): NamedText[] {
  return render(contexts, variables)
}

/** By the configured order, then by name: the same list must give the same bytes on every machine. */
export function sortTools(schemas: ToolSchema[], order: string[]): ToolSchema[] {
  const unlisted = order.includes('<unlisted-tools>') ? order.indexOf('<unlisted-tools>') : order.length
  const rank = ({ name }: ToolSchema) => (order.includes(name) ? order.indexOf(name) : unlisted)
  return schemas.toSorted((a, b) => rank(a) - rank(b) || (a.name < b.name ? -1 : 1))
}
