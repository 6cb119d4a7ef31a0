import { expose } from "comlink";
import { FolderIndex } from "./folder-index.ts";

expose(new FolderIndex());
