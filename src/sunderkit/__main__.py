from sunderkit.cli import main

main(prog_name="sunder")
