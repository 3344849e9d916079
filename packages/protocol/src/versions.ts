import manifest from '../../../package.json' with { type: 'json' };

export const PRODUCT_VERSION: string = manifest.version;

/** Rises with any change to jobs or reports. */
export const PROTOCOL_VERSION = 4;

/** Rises whenever the same unit could give another result, since audits compare results whole. */
export const ENGINE_VERSION = 3;
