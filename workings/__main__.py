from workings.cli import main

main(prog_name="workings")
