// Makes the theme's controls say what they do, and get out of the way afterwards.
document.addEventListener("DOMContentLoaded", () => {
  const each = (selector, action) => document.querySelectorAll(selector).forEach(action);
  const NAMES = {
    ".primary-toggle": "Contents of the book",
    ".secondary-toggle": "Contents of this page",
    ".theme-switch-button": "Switch between light and dark",
    ".copybtn": "Copy this code",
  };
  for (const [selector, name] of Object.entries(NAMES)) {
    each(selector, (button) => {
      button.ariaLabel = name;
      window.bootstrap?.Tooltip.getInstance(button)?.setContent({ ".tooltip-inner": name });
    });
  }
  // Its name is then the words on it, which is what a reader would say to press it.
  each(".search-button-field", (button) => button.removeAttribute("aria-label"));
  each("summary[aria-label='Toggle hidden content']", (x) => x.removeAttribute("aria-label"));
  // aria-expanded tells whether it is open.
  each("button.toggle-button", (button) => {
    const title = button.parentElement.textContent.replace(/\\[()]|\\/g, "").trim();
    button.ariaLabel = `Show or hide: ${title.replace(/\s+/g, " ")}`;
  });

  // From a folder, a browser may show a notebook as raw text, but it saves a zip.
  if (location.protocol === "file:") {
    each(".downloads a[href$='.ipynb']", (link) => {
      link.href = link.href.replace(/\/[^/]*$/, ".zip");
      link.textContent = "notebooks (zip)";
    });
  }

  // On a phone the contents are a drawer, which would stay over the chosen section.
  each("dialog", (drawer) => drawer.addEventListener("click", (event) => {
    if (event.target.closest("a[href^='#']")) drawer.close();
  }));
});
