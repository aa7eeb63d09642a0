// Whether this is an embed, and what one does before its first paint.

export const isEmbed = document.documentElement.hasAttribute("data-embed");

export function prepareEmbed() {
  // The page around it knows its own theme, and a choice made on the full page does not count.
  document.documentElement.dataset.theme = new URLSearchParams(location.search).get("theme") ?? "";
  // In a sandbox WebKit takes 'self' to mean nothing, and only now is the host's name known.
  const policy = document.querySelector("[http-equiv=Content-Security-Policy]").cloneNode();
  policy.content = policy.content.replaceAll("http: https:", location.origin);
  document.head.append(policy);
}
