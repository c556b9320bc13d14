import { type ContentBlock, type GenerateOptions, type Message, type ToolSchema, textOf } from '@dshkit/core/llm'
import { wellFormedJson } from '../shared/endpoint.ts'
import { countLeftOut, type ImageLimits, imagesOf, loadImage } from '../shared/images.ts'

/** A message on the wire. Each of its JSON objects has a comma in front. */
interface Encoded {
  variant: string
  /** Tool results, which must follow their calls with nothing in between. */
  results?: Buffer
  rest?: Buffer
}

const encodedMessages = new WeakMap<Message, Encoded>()
const encodedHeaders = new WeakMap<ToolSchema[], { system: string | undefined; bytes: Buffer }>()
const END = Buffer.from(']}')

const listed = (items: object[]) =>
  items.length ? Buffer.from(items.map((item) => `,${wellFormedJson(item)}`).join('')) : undefined

/** The body of a request. `messages` comes last and is made of cached bytes, so each body extends the one before. */
export async function encodeBody(fields: object, options: GenerateOptions, thinking: boolean, images: ImageLimits) {
  const parts: Buffer[] = []
  // What came with tool results, such as their images, waits until the last result is in.
  const waiting: Buffer[] = []
  let leftOut = countLeftOut(options.messages, images)
  for (const message of options.messages) {
    const hidden = Math.min(leftOut, imagesOf(message).length)
    leftOut -= hidden
    const variant = message.role === 'assistant' ? (thinking ? 'thinking' : '') : hidden ? `${hidden} ${!images.store}` : ''
    let encoded = encodedMessages.get(message)
    if (encoded?.variant !== variant) {
      encoded = { variant, ...(await encodeMessage(message, thinking, hidden, images)) }
      if (Object.isFrozen(message)) encodedMessages.set(message, encoded)
    }
    if (encoded.results) parts.push(encoded.results)
    else if (waiting.length) parts.push(...waiting.splice(0))
    if (encoded.rest) (encoded.results ? waiting : parts).push(encoded.rest)
  }
  const history = parts.concat(waiting)
  if (!options.system && history[0]) history[0] = history[0].subarray(1)
  return Buffer.concat([Buffer.from(wellFormedJson(fields).slice(0, -1)), encodeHeader(options), ...history, END])
}

function encodeHeader({ system, tools }: GenerateOptions): Buffer {
  const cached = tools && encodedHeaders.get(tools)
  if (cached && cached.system === system) return cached.bytes
  const functions = tools?.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }))
  const offered = functions?.length ? `,"tools":${wellFormedJson(functions)}` : ''
  const bytes = Buffer.from(`${offered},"messages":[${system ? wellFormedJson({ role: 'system', content: system }) : ''}`)
  if (tools && Object.isFrozen(tools)) encodedHeaders.set(tools, { system, bytes })
  return bytes
}

async function encodeMessage(message: Message, thinking: boolean, hidden: number, images: ImageLimits) {
  if (message.role === 'assistant') return { rest: listed([assistantMessage(message.content, thinking)]) }
  const results: object[] = []
  const parts: ({ type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } })[] = []
  let seen = 0
  /** Moves the images among `blocks` to `parts`, and gives the text, with a note for each image that is not sent. */
  const split = async (blocks: ContentBlock[]) => {
    let text = ''
    for (const block of blocks) {
      if (block.type === 'text') text += block.text
      if (block.type !== 'image') continue
      const image = await loadImage(block.attachment, seen++ < hidden, images)
      if ('note' in image) text += text ? `\n${image.note}` : image.note
      else parts.push({ type: 'image_url', image_url: { url: `data:${image.mediaType};base64,${image.base64}` } })
    }
    return text
  }
  for (const block of message.content) {
    if (block.type !== 'tool-result') continue
    const before = parts.length
    const text = await split(block.content)
    if (parts.length > before) parts.splice(before, 0, { type: 'text', text: `Image from tool call ${block.toolCallId}:` })
    const content = text || (parts.length > before ? '(the image follows)' : '(no output)')
    results.push({ role: 'tool', tool_call_id: block.toolCallId, content })
  }
  const text = await split(message.content)
  if (text && parts.length) parts.unshift({ type: 'text', text })
  const rest = parts.length || text || !results.length ? [{ role: message.role, content: parts.length ? parts : text }] : []
  return { results: listed(results), rest: listed(rest) }
}

function assistantMessage(blocks: ContentBlock[], thinking: boolean): object {
  const reasoning = blocks.map((block) => (block.type === 'reasoning' ? block.text : '')).join('')
  const calls = blocks.filter((block) => block.type === 'tool-call')
  return {
    role: 'assistant',
    content: textOf(blocks),
    // Thinking mode demands the field on every reply, whichever model wrote it, and some servers take "" for none.
    reasoning_content: reasoning || (thinking ? ' ' : undefined),
    tool_calls: calls.length
      ? calls.map(({ id, name, arguments: args }) => ({ id, type: 'function', function: { name, arguments: args } }))
      : undefined,
  }
}
