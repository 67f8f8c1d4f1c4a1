/** Whether plugins have a sandbox depends on the machine, so a recorded output leaves out the line that says so. */
export function withoutSandboxLine(output: string): string {
  return output.replace(/^Plugins ran .*\n\n?/m, '');
}
