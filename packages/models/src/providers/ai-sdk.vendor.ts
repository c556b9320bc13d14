export { createAnthropic } from '@ai-sdk/anthropic'
export { createOpenAI } from '@ai-sdk/openai'
export { createOpenAICompatible } from '@ai-sdk/openai-compatible'
