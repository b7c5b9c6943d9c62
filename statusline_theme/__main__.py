from statusline_theme.launch import main

main()
