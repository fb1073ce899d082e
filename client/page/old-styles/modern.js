/** A browser that has these reads the stylesheets as they are written. They are the newest in use. */
export const MODERN_STYLES = "selector(:has(a)) and (height:1dvh) and (container-type:size)";
