"""`doctor`: why is my line blank, slow or wrong?"""
