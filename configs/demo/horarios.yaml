kind: Hours
name: recepcao
timezone: America/Sao_Paulo
weekly:
  mon-fri: ["08:00-18:00"]
  sat: ["08:00-12:00"]
# Mês e dia valem para todos os anos; os feriados móveis levam a data inteira.
holidays: [01-01, 04-21, 05-01, 09-07, 10-12, 11-02, 11-15, 11-20, 12-25, 2027-02-09, 2027-03-26]
special:
  12-24: ["08:00-12:00"]
