// Fails if Khronos's validator has an error or a warning for any GLB in a folder.
// `npm install --prefix DIR gltf-validator` gets it; then set NODE_PATH to DIR/node_modules.
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

async function main(folder) {
  const names = fs.readdirSync(folder).filter((name) => name.endsWith(".glb"));
  if (names.length === 0) throw new Error(`no GLB in ${folder}`);
  for (const name of names) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path.join(folder, name))));
    for (const fault of report.issues.messages.filter((message) => message.severity <= 1)) {
      console.log(`${name}: ${fault.pointer}: ${fault.message}`);
      process.exitCode = 1;
    }
  }
}

main(process.argv[2]);
