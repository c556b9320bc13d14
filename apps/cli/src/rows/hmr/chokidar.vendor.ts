export { watch } from 'chokidar'
