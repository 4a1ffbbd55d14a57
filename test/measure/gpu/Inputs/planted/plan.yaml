version: 1
intent: optional
tree: {root: tree}
budget: {runs: 2}
workload: {command: ./app, build: nvcc -arch=native -o app main.cu, representative: true}
seams:
  - {id: slow, path: main.cu, function: slow, timer: slow.patch, gpu: true}
  - {id: large, path: main.cu, function: large, timer: large.patch}
  - {id: chatty, path: main.cu, function: chatty, timer: chatty.patch, gpu: true}
  - {id: reads, path: main.cu, function: reads, timer: reads.patch}
