/** For an npm that a test starts: use the cache, ask for nothing more, and forget the npm that runs the tests. */
export const NPM_ENV = {
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_local_prefix: undefined,
  NODE_ENV: undefined,
};
