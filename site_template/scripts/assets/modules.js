/** Runs a module that has arrived as bytes. */
export async function importModule(bytes) {
  try {
    return await import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
  } catch {
    // WebKit cannot import a blob when the page is a file on disk.
    return import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);
  }
}
