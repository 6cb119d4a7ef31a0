// npm runs this after installing in a clone, before packing, and when installing from a git URL.
import { ensureBuilt, ensureInstalled } from "./checkout.mjs";

const { npm_config_global, npm_config_install_links, npm_config_omit = "", npm_config_include = "" } = process.env;

// pi installs this way. It loads the source as it is, and should not wait for a build.
if (npm_config_omit.includes("dev") && !npm_config_include.includes("dev")) process.exit();

// Otherwise npm reports success, and leaves a link to a clone that it has already deleted.
if (npm_config_global === "true" && npm_config_install_links !== "true" && process.cwd().includes("git-clone")) {
  console.error("To install Rubber Duck from a git URL, add --install-links to that command.");
  process.exit(1);
}

ensureInstalled();
ensureBuilt();
