import type { ImageRef } from './llm.ts'

/** The image store. Messages hold references into it, never bytes. */
export interface Attachments {
  saveImage(image: { data: Uint8Array; mediaType: string; name?: string }): Promise<ImageRef>
  readImage(ref: ImageRef, signal?: AbortSignal): Promise<{ ref: ImageRef; data: Uint8Array }>
}

declare module 'cordis' {
  interface Context {
    attachments: Attachments
  }
}
