SET sql_mode = 'NO_BACKSLASH_ESCAPES';
SELECT 'C:\'; SELECT 'D:\'; SELECT 3;
SET @saved = @@sql_mode, SESSION sql_mode = ANSI;
SELECT 1 /*M! AS "a\" */; SELECT '\';';
SET sql_mode = @saved;
SELECT '\'; SELECT 4;
SET sql_mode = REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', '');
SELECT '\';';
SET GLOBAL sql_mode = @@global.sql_mode;
SET @@session.sql_mode = 1048576;
SELECT '\'; SELECT 5;
SET sql_mode = DEFAULT;
DELIMITER /*!*/;
/*!\C utf8mb4 *//*!*/;
SELECT 6/*!*/;
DELIMITER ;
select 7; warnings; select 8;
  nowarning
select 9;
