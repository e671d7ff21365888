import yoctoSpinner from "yocto-spinner";

/** Runs `work`, with a spinner on a terminal once it has taken a second. */
export async function withProgress<T>(
  text: string,
  work: (update: (text: string) => void) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) return work(() => {});
  const spinner = yoctoSpinner();
  let latest = text;
  const timer = setTimeout(() => spinner.start(latest), 1000);
  try {
    return await work((next) => {
      latest = next;
      // Setting the text draws it, and a spinner that never started does not clear its line.
      if (spinner.isSpinning) spinner.text = next;
    });
  } finally {
    clearTimeout(timer);
    spinner.stop();
  }
}
