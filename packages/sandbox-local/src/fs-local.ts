// The minimal preset names this module. It is fenced like the other: nothing that the model drives is left open.
export { apply, Config, inject, provide } from './fs.ts'

export const name = 'fs-local'
