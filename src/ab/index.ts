export { ActivatorError } from '../base/errors.js';
