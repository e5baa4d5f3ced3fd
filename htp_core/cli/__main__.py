from htp_core.cli import main

main()
