// Trades the token in the link's fragment for a cookie, and keeps it out of the browser's history.
const form = /** @type {HTMLFormElement} */ (document.getElementById("sign-in"));
form.token.value = location.hash.slice(1);
history.replaceState(
  null,
  "",
  new URLSearchParams(location.search).get("to")?.match(/^\/g\/\d+$/)?.[0] ?? "/",
);
form.submit();
