// On a phone, a keyboard would hide the faces.
if (!matchMedia("(pointer: coarse)").matches) document.getElementById("name").focus();

// Back may bring this form from the browser's cache, to someone who is already playing.
addEventListener("pageshow", function (event) {
  if (event.persisted) location.reload();
});
