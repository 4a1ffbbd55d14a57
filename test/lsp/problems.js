// Applies a task's problem matcher to standard input, and prints what it captures.
const fs = require("fs");
const { pattern } = JSON.parse(fs.readFileSync(process.argv[2])).tasks[0].problemMatcher;
const fields = ["file", "line", "column", "severity", "message", "code"];
for (const line of fs.readFileSync(0, "utf8").split("\n")) {
  const match = new RegExp(pattern.regexp).exec(line);
  if (match) console.log(fields.map((field) => match[pattern[field]]).join("|"));
}
