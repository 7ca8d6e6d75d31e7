"""What `bench/run` does. It needs only the standard library; the peers run in other processes."""
