from qfraud.commands.app import main

main()
