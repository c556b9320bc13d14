import { randomUUID } from 'node:crypto'
import { type Json, snapshot } from '../json.ts'

export interface ImageRef {
  attachmentId: string
  mediaType: string
  bytes: number
  width: number
  height: number
  name?: string
}

export interface TextBlock {
  type: 'text'
  text: string
}

export interface ToolCallBlock {
  type: 'tool-call'
  id: string
  name: string
  /** The model's JSON, byte for byte. */
  arguments: string
}

export interface ToolResultBlock {
  type: 'tool-result'
  toolCallId: string
  content: ContentBlock[]
  isError?: boolean
}

export type ContentBlock =
  TextBlock | { type: 'reasoning'; text: string } | { type: 'image'; attachment: ImageRef } | ToolCallBlock | ToolResultBlock

/** Who a message is from. Built-in kinds are `user`, `model`, `tool` and `plugin`; plugins add their own. */
export interface MessageSource {
  kind: string
  provider?: string
  model?: string
  replayState?: Json
  callId?: string
  plugin?: string
  form?: string
  summary?: string
  [field: string]: unknown
}

export interface Message {
  id: string
  role: 'system' | 'user' | 'assistant'
  content: ContentBlock[]
  source: MessageSource
}

export type UserMessage = Message & { role: 'user' }

/** A frozen user message with a new id. */
export function createUserMessage({ content, source }: Pick<Message, 'content' | 'source'>): UserMessage {
  return snapshot({ id: randomUUID(), role: 'user', content, source })
}

/** A frozen assistant message with a new id. */
export function createAssistantMessage({
  content,
  source,
}: {
  content: ContentBlock[]
  source: Partial<MessageSource>
}): Message {
  return snapshot({ id: randomUUID(), role: 'assistant', content, source: { kind: 'model', ...source } })
}

/** The message that answers one tool call. */
export function createToolResultMessage(result: { callId: string; content: ContentBlock[]; isError: boolean }): UserMessage {
  const { callId, content, isError } = result
  return createUserMessage({
    content: [{ type: 'tool-result', toolCallId: callId, content, isError }],
    source: { kind: 'tool', callId },
  })
}

/** Content that is just `text`. */
export function textContent(text: string): TextBlock[] {
  return [{ type: 'text', text }]
}

/** The text blocks of `content`, joined. */
export function textOf(content: readonly ContentBlock[]): string {
  return content.map((block) => (block.type === 'text' ? block.text : '')).join('')
}
