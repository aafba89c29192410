// Spend a private link for a cookie. It takes a press, so that a preview which runs scripts spends nothing.
const button = document.querySelector("button");
const notice = document.querySelector("[role=status]");

button.addEventListener("click", async () => {
  button.disabled = true;
  try {
    const answer = await fetch("enter", { method: "POST", body: location.hash.slice(1) });
    if (answer.ok) return location.replace("./");
    notice.textContent = await answer.text();
    // He may be following his link a second time. The cookie may also be another player's, so he must choose.
    document.querySelector("#again").hidden = !(await fetch("./")).ok;
  } catch {
    notice.textContent = "The bot cannot be reached. Try again.";
  }
  button.disabled = false;
});
