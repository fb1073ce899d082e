// scripts/page/languages.mjs lists the catalogues in messages/ in such a module.
declare module "built:languages" {
  /** `catalogue` and `manifest` are paths from the page. */
  const languages: { code: string; name: string; catalogue: string; manifest: string }[];
  export default languages;
}
