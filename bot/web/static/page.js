// Every page works without this file, except signing in inside Telegram.

window.Telegram?.WebApp.ready();
window.Telegram?.WebApp.expand();

// Telegram puts its signed word on who is here into the address's fragment, which no server sees.
const initData = new URLSearchParams(location.hash.slice(1)).get("tgWebAppData");
const proof = document.querySelector("[name=init_data]");
if (proof && initData) {
  proof.value = initData;
  proof.form.previousElementSibling.hidden = true;
  proof.form.submit();
}

const PAUSE_MS = 200;
for (const box of document.querySelectorAll("[data-reading]")) {
  const shown = box.form.querySelector("#reading");
  let timer, inFlight;

  async function read() {
    inFlight?.abort();
    inFlight = new AbortController();
    const body = new URLSearchParams(new FormData(box.form));
    body.set("live", "1");
    try {
      const response = await fetch(box.dataset.reading, { method: "POST", body, signal: inFlight.signal });
      shown.innerHTML = response.ok ? await response.text() : "";
    } catch (error) {
      if (error.name !== "AbortError") shown.replaceChildren();
    }
  }

  box.form.addEventListener("input", ({ target }) => {
    if (target !== box && target.name !== "where") return;
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE_MS);
  });
  // While composing, as in Chinese, Enter only picks a word.
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    box.form.requestSubmit();
  });
}

for (const part of document.querySelectorAll("[data-needs-script]")) part.hidden = false;

document.querySelector("[data-tick-all]")?.addEventListener("change", ({ target }) => {
  for (const tick of target.form.querySelectorAll("[name=job]:enabled")) tick.checked = target.checked;
});

const zone = document.querySelector("[data-device-zone]");
if (zone && !zone.value) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

document.querySelector("[name=feed]")?.select();

// A second tap on a slow line would add the job twice.
addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
  setTimeout(() => (event.target.ariaBusy = null), 3000);
});
