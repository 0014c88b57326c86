import { version } from '../../package.json';

export const VERSION: string = version;

/** Changes with every change to the source. The bundler fills the variable in. */
export const BUILD = `${VERSION}+${process.env.ACTIVATOR_BUILD ?? 'source'}`;
