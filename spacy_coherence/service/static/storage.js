// What outlasts a reload. Each tab has its own copy, and a new tab starts from the latest.

const NAME = "spacy-coherence.";

export function recall(key, fallback) {
  try {
    return JSON.parse(sessionStorage[NAME + key] ?? localStorage[NAME + key]);
  } catch {
    return fallback;
  }
}

// False where the browser has no room, or forbids it.
export function keep(key, value) {
  try {
    sessionStorage[NAME + key] = localStorage[NAME + key] = JSON.stringify(value);
    return true;
  } catch {
    return false;
  }
}
