NVCC ?= nvcc
NVCCFLAGS ?= -O2 -std=c++17 -arch=native

solve: main.cpp solver.cu solver.h
	$(NVCC) $(NVCCFLAGS) -o $@ main.cpp solver.cu
