export { default as satisfies } from 'semver/functions/satisfies.js'
