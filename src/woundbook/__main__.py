from woundbook.cli.app import main

main()
