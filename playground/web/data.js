// What the page was built with.

import { pageData } from "lesson/dom.js";

/** @type {{ samples: Record<string, string>, worker: string, module: string }} */
export const data = pageData();
