/** Chrome derives the id from this public key, so it is the same in every folder and profile. No private key exists. */
export const EXTENSION_KEY =
  "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAqQJgrJZWY4IwfGL1KVmmdJM0LoA7eQOiAlp7ghC91/a66QKz9HzZm9gt24Kw3XKw08in7OAZ2TdOwA5Z/fD5MToRaG0kz5lsLAscqyhJaShfI1F0JxX3BW1jNbjbblIEjCcGMDD2VASvEKcYNvFovpY7ha39q8tuGp5IAYtHxqtY2F+eR57sUk6mGLyFVI+NfNb1sKgelneNmNgpaR6z05/7a9yjGPbMRLZlVXkg60wlbZZvySMMAYjNMpIRNWhGpJ8l91OjeamXDyj7AmpK0o6v6vgN1XKAEdLp6ZTOPIASkefnJdsvQ1vNRuXRJURTOSykrLRm2W1lCTen/SXtXwIDAQAB";

export const EXTENSION_ID = "jejhnbgnlceifihppnohnighmkfkoebg";
export const EXTENSION_ORIGIN = `chrome-extension://${EXTENSION_ID}`;
