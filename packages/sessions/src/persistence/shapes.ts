import { isRecord } from '@dshkit/core/json'
import type { Row } from './old-shapes.ts'

const isText = (value: unknown) => typeof value === 'string'

function isBlock(block: unknown): boolean {
  if (!isRecord(block)) return false
  if (block.type === 'text' || block.type === 'reasoning') return isText(block.text)
  if (block.type === 'tool-call') return isText(block.id) && isText(block.name) && isText(block.arguments)
  if (block.type === 'tool-result') return isText(block.toolCallId) && hasContent(block)
  return block.type === 'image' ? isRecord(block.attachment) : isText(block.type)
}

function hasContent(holder: unknown): boolean {
  return isRecord(holder) && Array.isArray(holder.content) && holder.content.every(isBlock)
}

/** Whether a row has the fields that history and its readers rely on. In a plain log, damage can leave valid JSON without them. */
export function hasItsShape(row: Row): boolean {
  const { type, data } = row
  if ('seq0' in row) return Array.isArray(type === 'tool-call-chunks' ? data.args : data.texts) && Array.isArray(data.dt)
  if (type === 'assistant/chunk') return isRecord(data.chunk)
  if (type === 'user/message') return hasContent(data)
  if (type === 'assistant/message' || type === 'tool/result') return 'surfaceOp' in row && hasContent(data.message)
  if (type === 'request/header') return isRecord(data.header) && isRecord(data.header.config)
  return type !== 'turn/end' || isRecord(data.reason)
}
