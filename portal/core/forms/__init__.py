"""What every form does when it is sent twice, is out of date, is interrupted or would destroy."""
