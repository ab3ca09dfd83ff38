package locale

// words is what golang.org/x/text does not know of a language.
type words struct {
	months   [12]string
	weekdays [7]string
	// short and clock are layouts of package time; long takes day, month and year.
	short, clock, long string
	nearDays           map[string]int
	phrases            map[string]string
}

func wordsOf(language, region string) *words {
	switch language {
	case "pt":
		return portuguese()
	case "es":
		return spanish()
	case "en":
		w := english()
		if region == "US" || region == "PH" {
			w.short, w.clock, w.long = "01/02/2006", "3:04 PM", "%[2]s %[1]d, %[3]d"
		}
		return w
	}
	return nil
}

func portuguese() *words {
	return &words{
		months:   [12]string{"janeiro", "fevereiro", "março", "abril", "maio", "junho", "julho", "agosto", "setembro", "outubro", "novembro", "dezembro"},
		weekdays: [7]string{"domingo", "segunda-feira", "terça-feira", "quarta-feira", "quinta-feira", "sexta-feira", "sábado"},
		short:    "02/01/2006", clock: "15:04", long: "%d de %s de %d",
		nearDays: map[string]int{"anteontem": -2, "ontem": -1, "hoje": 0, "amanha": 1, "depois de amanha": 2},
		phrases: map[string]string{
			"retry":   "Não entendi. Pode tentar de novo?",
			"more":    "Mais opções",
			"back":    "Voltar",
			"options": "Ver opções",
			"stale":   "Essa opção é de uma mensagem anterior.",
			"waiting": "Recebemos sua mensagem. Já continuamos por aqui.",
		},
	}
}

func spanish() *words {
	return &words{
		months:   [12]string{"enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre", "octubre", "noviembre", "diciembre"},
		weekdays: [7]string{"domingo", "lunes", "martes", "miércoles", "jueves", "viernes", "sábado"},
		short:    "02/01/2006", clock: "15:04", long: "%d de %s de %d",
		nearDays: map[string]int{"anteayer": -2, "ayer": -1, "hoy": 0, "manana": 1, "pasado manana": 2},
		phrases: map[string]string{
			"retry":   "No entendí. ¿Puedes intentarlo de nuevo?",
			"more":    "Más opciones",
			"back":    "Volver",
			"options": "Ver opciones",
			"stale":   "Esa opción es de un mensaje anterior.",
			"waiting": "Recibimos tu mensaje. Enseguida continuamos.",
		},
	}
}

func english() *words {
	return &words{
		months:   [12]string{"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"},
		weekdays: [7]string{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"},
		short:    "02/01/2006", clock: "15:04", long: "%d %s %d",
		nearDays: map[string]int{"yesterday": -1, "today": 0, "tomorrow": 1, "day after tomorrow": 2},
		phrases: map[string]string{
			"retry":   "I did not understand. Could you try again?",
			"more":    "More options",
			"back":    "Back",
			"options": "See options",
			"stale":   "That option is from an earlier message.",
			"waiting": "We have your message, and will continue shortly.",
		},
	}
}
