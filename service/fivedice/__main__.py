from fivedice.cli import main

main(prog_name="fivedice")
